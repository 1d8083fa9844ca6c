import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('ingest', '0001_initial'),
        ('library', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Sighting',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64)),
                ('hour', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='sightings', to='library.hour')),
            ],
            options={
                'indexes': [models.Index(fields=['digest'], name='sightings_by_digest')],
                'constraints': [models.UniqueConstraint(fields=('hour', 'digest'), name='one_sighting')],
            },
        ),
    ]
