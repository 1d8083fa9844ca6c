import django.db.models.deletion
import replayer.uploads.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('jobs', '0001_initial'),
        ('library', '0003_clocks_masking_and_stages'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.CharField(default=replayer.uploads.models.new_upload_id, max_length=24, primary_key=True, serialize=False)),
                ('title', models.CharField(max_length=200)),
                ('name', models.CharField(blank=True, help_text="The user's name for the run.", max_length=200)),
                ('new_run', models.BooleanField(default=False, help_text='It never joins a stored run.')),
                ('agent', models.CharField(blank=True, max_length=100)),
                ('fingerprint', models.CharField(blank=True, help_text='Of the list of files.', max_length=64)),
                ('summary', models.JSONField(default=dict)),
                ('errors', models.JSONField(default=list)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('active_at', models.DateTimeField(auto_now=True)),
                ('add_to', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='uploads', to='library.run')),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='ReservedName',
            fields=[
                ('name', models.CharField(max_length=100, primary_key=True, serialize=False)),
                ('upload', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reserved_names', to='uploads.upload')),
            ],
        ),
        migrations.CreateModel(
            name='UploadJob',
            fields=[
                ('job_ptr', models.OneToOneField(auto_created=True, on_delete=django.db.models.deletion.CASCADE, parent_link=True, primary_key=True, serialize=False, to='jobs.job')),
                ('upload', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='jobs', to='uploads.upload')),
            ],
            bases=('jobs.job',),
        ),
        migrations.CreateModel(
            name='UploadFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.IntegerField(help_text='Its place in the list that the client sent.')),
                ('path', models.TextField(help_text="Under the upload's folder.")),
                ('size', models.BigIntegerField()),
                ('received', models.BigIntegerField(default=0)),
                ('wanted', models.BooleanField(help_text='False for a blob, until a history shows it is safe.')),
                ('upload', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='files', to='uploads.upload')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('upload', 'number'), name='one_upload_file')],
            },
        ),
    ]
