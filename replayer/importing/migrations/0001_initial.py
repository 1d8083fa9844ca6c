import django.db.models.deletion
import replayer.ingest.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('library', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.CharField(default=replayer.ingest.models.new_upload_id, max_length=24, primary_key=True, serialize=False)),
                ('title', models.CharField(max_length=200)),
                ('name', models.CharField(blank=True, help_text="The user's name for the run.", max_length=200)),
                ('agent', models.CharField(blank=True, max_length=100)),
                ('fingerprint', models.CharField(blank=True, help_text='Of the list of files.', max_length=64)),
                ('summary', models.JSONField(default=dict)),
                ('errors', models.JSONField(default=list)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('active_at', models.DateTimeField(auto_now=True)),
                ('add_to', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, to='library.run')),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('run', models.CharField(blank=True, max_length=100)),
                ('hour', models.JSONField(help_text='A PlannedHour, or null for the planning.', null=True)),
                ('status', models.CharField(choices=[('queued', 'Queued'), ('running', 'Running'), ('done', 'Done'), ('stopped', 'Stopped')], db_index=True, default='queued', max_length=10)),
                ('claim', models.CharField(blank=True, help_text='New for each attempt.', max_length=32)),
                ('attempts', models.IntegerField(default=0)),
                ('heartbeat', models.DateTimeField(null=True)),
                ('outcome', models.JSONField(null=True)),
                ('upload', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='jobs', to='ingest.upload')),
            ],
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
                ('upload', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='files', to='ingest.upload')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('upload', 'number'), name='one_file')],
            },
        ),
    ]
